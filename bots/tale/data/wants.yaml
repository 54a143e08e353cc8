# What the hero wants. The incident names the foe, the thing and the place. The end settles the want: `won`
# with the thing, and `lost` without it, once the foe is gone.
heirloom_title: "#title#"
heirloom_opening:
  - "Their one treasure was {thing.a} that {shine}, and while it stood on the shelf the pot was never empty."
  - "On the shelf they kept {thing.a}, and whoever (rubbed it/wished it good morning) found {fare} on the table."
heirloom_incident:
  - "{Evening}, while {storm}, {foe.a} asked for shelter. By morning the guest had gone home to {place.a}, and so had {thing}, and there was nothing to eat."
  - "{Day} {foe.a} smelt their dinner from {place.a} {far}, and came {route}, and carried {thing} off. After that they had only water to boil."
heirloom_won:
  - "{He} set {thing} {gently} back on its shelf, and {promptly} the table was heaped with {fare} and {fare}. {Kin} {kin.rejoice}."
  - "{Thing} went back on the shelf, (tied down with string/under a heavy stone), and {hero} {rejoice}. Nobody in that {home.noun} was ever hungry again."
heirloom_lost:
  - "{He} had no {thing.noun} to put on the shelf. But {kin}, left alone and hungry, had learned to cook, and {ever} they had {fare} of their own making."
  - "{He} came empty-handed, and {grieve}. But {helper} knew where everything good grew wild, and their pot was never empty again."

cure_title: ["#title#", "The Cure in the {foe.noun}'s {place.noun}"]
cure_opening:
  - "Each evening {kin} told a story, and always stopped at the best part."
  - "Nobody in that {home.noun} had ever been ill, for they could not afford it."
  - "{Kin} sang {long}, and was (never once in tune/dearer to {hero} than all the world)."
cure_incident:
  - "{Evening} {kin} turned {pale} and could not get up. The only cure, said {passer.a}, was the touch of {thing.a}, which {foe.a} kept in {place.a}."
  - "{Day} {kin} fell sick, and would not even look at {food.a}. People said that there was {thing.a} that could heal anything; but it lay {far}, in {place.a}, and belonged to {foe.a}."
cure_won:
  - "{He} laid {thing} {gently} on the bed, and {kin} sat up, perfectly well, and called for {fare}. {Hero} {rejoice}."
  - "At one touch of {thing} the sickness (flew up the chimney/ran off {route}). {Kin} {kin.rejoice}, and lived another sixty years."
cure_lost:
  - "{He} had no {thing.noun}, so {he} sat by the bed and told the whole adventure instead, a little each night. {Kin} had to know how it ended, and by then was quite well."
  - "{He} came without {thing}, and {grieve}. But {helper} took one look at the sickbed, went out, and fetched a common weed that grew {spot}. In a week {kin} was well."

winter_title: ["#title#", "How {hero.name} Fetched the Spring"]
winter_opening:
  - "In that country the spring was kept in {thing.a}, and let out every March."
  - "Each year their village brought out {thing.a}, and at the sight of it the winter knew that it was time to go."
winter_incident:
  - "But one year {foe.a}, who hated (birdsong/{flora}), carried {thing} off to {place.a}. May came, and June, and still {winter}."
  - "{Evening} {foe.a} stole {thing} and locked it up in {place.a}. Month after month {winter} in their valley, though it was summer everywhere else."
winter_won:
  - "{He} held up {thing}, and the spring came all in one afternoon. {Fair}, and {flora} came up so fast that {kin} had to step aside."
  - "The winter took one look at {thing}, and went off {route}. {Fair}, and {life}, and {kin} {kin.rejoice}."
winter_lost:
  - "{He} had no {thing.noun}, so {he} stood in the snow and asked the spring, politely, to come without it. Nobody had ever tried that. By noon {fair}, and there were {flora} at the door."
  - "{He} had no {thing.noun}, but {he} had walked so far through the summer that it had got into {his} clothes. {He} shook them out at the door, and the snow melted, and {fair}."

stone_title: ["#title#", "The Stone {kin.noun}"]
stone_opening:
  - "{Kin} meant no harm, but could never keep a thought from being spoken."
  - "{Kin} bowed to nobody, having a stiff back and stiffer opinions."
stone_incident:
  - "{Day} {foe.a} passed by, and {kin} remarked on the stranger's (feet/ears/manners). {Foe} {foe.rage}, lifted {thing.a}, and turned {kin.him} to stone. Only {thing} could undo it, and {foe} took that home to {place.a}."
  - "{Evening} {kin} would not step off the path for {foe.a}, and was turned to stone with one tap of {thing.a}. “A second tap would mend it,” said {foe} {harsh}, and went home to {place.a}."
stone_won:
  - "{He} tapped the stone with {thing}. “And another thing,” said {kin}, flesh and blood again, and {hero} {rejoice}."
  - "{He} brushed the moss off the stone, and touched it {gently} with {thing}. {Promptly} {kin} sneezed, and stretched, and asked for {fare}."
stone_lost:
  - "{He} had no {thing.noun}, so {he} told the stone that it had been in the wrong. That was more than {kin} could bear in silence; the stone cracked, and they argued happily for years."
  - "{He} had no {thing.noun}, and could only lean against the stone. {Tears}, and where one fell the stone grew warm; and by morning {kin} was alive and scolding."

debt_title: ["#title#", "The Rent"]
debt_opening:
  - "They were (seven years/three harvests) behind with the rent."
  - "The roof over their heads belonged to a landlord, who counted the slates every Friday."
debt_incident:
  - "{Day} {man.landlord} came and sat down on their only {seat.noun}. They must be out by the new moon, unless they brought him {thing.a} that {foe.a} kept in {place.a}."
  - "{Evening}, while {storm}, {man.landlord} sent word that they must leave. Only one thing would change his mind: {thing.a} that {shine}, which lay in {place.a} and belonged to {foe.a}."
debt_won:
  - "{He} gave {man.landlord} {thing}, and had it in writing that {home} was theirs for ever. {Kin} {kin.rejoice}."
  - "{Thing} {shine} as {hero} handed it over, and {man.landlord} was so dazzled that he signed away {home}, and {sight.a} besides."
debt_lost:
  - "“Where is my {thing.noun}?” {asked} {man.landlord}. {Hero} told him what had become of {foe}, who had also been unreasonable. {Man.landlord} left the country that night, and {home} was theirs."

shadow_title: ["#title#", "The {child} Who Had No Shadow"]
shadow_opening:
  - "{He} had the finest shadow in the parish, and took it out walking whenever {fair}."
  - "{His} only playfellow was {his} shadow, which always let {him} win."
shadow_incident:
  - "{Day} {foe.a} trod on the shadow, wound it up tight, shut it inside {thing.a} and took it away to {place.a}. After that (the dogs barked at {hero}/nobody would sit next to {hero})."
  - "{Day}, while {hero} dozed {spot}, {foe.a} snipped off {his} shadow, hid it in {thing.a} and bore it off to {place.a}. {Hero} woke up cold all down one side."
shadow_won:
  - "{He} shook {thing}, and out fell {his} shadow, rather creased. {Kin} ironed it and sewed it on, and {hero} {rejoice}."
  - "{He} waited for a sunny day, and then tapped {thing}. The shadow slid out, {dark}, and took hold of {his} heels, and has never let go."
shadow_lost:
  - "{He} had no {thing.noun}, but who should be waiting on the step but {his} shadow! It had slipped out in the confusion and run on ahead. {He} {rejoice}, and the shadow turned a somersault."
  - "{He} had no {thing.noun}, so {helper} gave {him} a cutting from its own shadow. It took root nicely, and only its shape was ever remarked on."

crown_title: ["#title#", "Half the Kingdom"]
crown_opening:
  - "What {he} wanted, though {he} told nobody, was to rule."
  - "{He} had made up {his} mind to rule a kingdom, and only lacked the kingdom."
  - "At night {he} dreamed that {he} had {riches.a}, and people to give orders to."
crown_incident:
  - "{Day} a herald came riding {route}. Half the kingdom was offered to whoever would fetch {thing.a} from {place.a}, where {foe.a} kept it. (Ninety-nine knights/Three princes and {passer.a}) had tried."
  - "{Day} a notice was nailed to the door. Half the kingdom would go to whoever brought back {thing.a}, which {foe.a} had carried off to {place.a}."
crown_won:
  - "{He} showed {thing} at court, and was given half the kingdom, and {riches.a} besides. {He} ruled well, and {kin} knew how it could be done better."
  - "For {thing} {he} got half the kingdom, and chose the half with {his} old {home.noun} in it. {Ever} nobody there went without {fare}."
crown_lost:
  - "Without {thing} there was no kingdom for {him}. But the story had got about, and the village made {him} mayor, which is the same work with less dressing up."
  - "No {thing.noun}, no kingdom: that was the law. But {he} had now seen what comes of having one's own way, and found that {he} would rather {chore}, and {rejoice}."

well_title: ["#title#", "The Dry Well"]
well_opening:
  - "Their well was the sweetest in the country, because {thing.a} lay at the bottom of it."
  - "Above their village well hung {thing.a}, and so long as it hung there the water ran {bright}."
well_incident:
  - "{Evening} {foe.a} came to drink, and took {thing} home to {place.a}. By morning the well was dry, and the frogs were asking for lodgings."
  - "{Day} {foe.a} saw how {thing} {shine}, and made off with it {route} to {place.a}. (The well coughed twice and/From then on the well) gave nothing but dust."
well_won:
  - "{He} put {thing} back where it belonged, and the water rose in the well, {bright}. {Kin} drank a bucketful, and {kin.rejoice}."
  - "No sooner was {thing} in its place than the well ran over, and {flora} sprang up all round it. {Hero} {rejoice}."
well_lost:
  - "{He} had no {thing.noun}, so {he} borrowed a spade, and dug {long} where {helper} told {him} to. {Last} the water came, {bright}, and nobody can steal that."

laugh_title: ["#title#", "The {kin.noun} Who Would Not Smile"]
laugh_opening:
  - "{Kin} had a laugh that could be heard across three fields, and they needed no other music."
  - "Whatever went wrong, {kin} had a great loud laugh ready for it."
laugh_incident:
  - "{Day} {foe.a}, who had no laugh of {foe.his} own, caught that one in {thing.a} and took it home to {place.a}. {Kin} {kin.grieve}, and could not raise so much as a chuckle."
  - "{Evening} the noise woke {foe.a}, who came {route} from {place.a}, shut the laugh up in {thing.a} and went off with it. {Kin} did not so much as smile again."
laugh_won:
  - "{He} gave {thing} a knock, and out came the laugh, all the louder for keeping. {Kin} caught it, and did not stop until (Thursday/harvest)."
  - "{He} poured the laugh {gently} out of {thing} and into some tea. {Kin} took one sip, and {kin.rejoice}, and the windows rattled as they used to."
laugh_lost:
  - "{He} had no {thing.noun}, and turning to say so, {he} fell over {helper} into the water butt. {Kin} made a small rusty noise. It was a new laugh, and it grew to be better than the old one."

boast_title: ["#title#", "What {hero.name}'s {kin.noun} Said"]
boast_opening:
  - "{Kin} was very proud of {him}, and could not keep quiet about it."
  - "To hear {kin} talk, there had never been such a {child}."
boast_incident:
  - "{Day} {kin} told the whole market that {hero} could fetch anything from anywhere. “Then I should like {thing.a} from {place.a} that I know of, where {foe.a} lives,” said {man.judge}, and locked {kin} up until it should be done."
  - "{Evening} {kin} swore to {passer.a} that {hero} was a match for {foe.a} who lived in {place.a} {far}. For this {kin} was put in the stocks, and would be let out only when {thing.a} had been fetched from {place} as proof, and shown to {man.judge}."
boast_won:
  - "{He} put {thing} down before {man.judge}, and {promptly} the prisoner was let go. “What did I tell you?” said {kin}, and {kin.rejoice}."
boast_lost:
  - "{He} went to {man.judge} without {thing}. But the poor man had now been hearing about {hero} for three weeks without a pause, and was only too glad to send {kin} home for nothing."

sleep_title: ["#title#", "The Village That Could Not Sleep"]
sleep_opening:
  - "Every night their village hung out {thing.a}, so that sleep could find the way there."
  - "Nowhere did people sleep so well as in their village, thanks to {thing.a} that hung from the old oak."
sleep_incident:
  - "{Evening} {foe.a}, who slept badly, took {thing} away to {place.a}. {Night}, but not an eye in the village would close, that night or the forty after."
  - "{Day} {foe.a} came {route} from {place.a}, and went back with {thing}. After that the whole village lay awake, and even the cats grew short-tempered."
sleep_won:
  - "{He} hung {thing} in its old place, and sleep came {route} like a flock of sheep. {Kin} {kin.sleep}, and so did the whole village."
sleep_lost:
  - "{He} had no {thing.noun}, and the village gathered to hear why. {Helper} began the story, starting with its own grandparents. Within the hour everyone was asleep, and it has never failed since."

promise_title: ["#title#", "The {child} Who Was Promised"]
promise_opening:
  - "One thing was never spoken of in that {home.noun}, and {kin} turned {pale} at every birthday."
  - "But whenever {hero} talked of growing up, {kin} {kin.grieve}, and would not say why."
promise_incident:
  - "{Evening} it all came out. In a hungry year {kin} had sold {hero} to {foe.a} for some {fare}, and the time was nearly up. The bargain was scratched on {thing.a} in {place.a}, and would hold as long as it could be read."
  - "{Day} a letter came from {foe.a}, to say that {hero} was due at midsummer. {Kin} had promised it long ago, and sworn on {thing.a} that lay in {place.a}; and an oath can only be unsaid over the thing it was sworn on."
promise_won:
  - "{He} gave {thing} to {kin}, who scoured it with sand and took back every word. {Hero} belonged to nobody now, and {rejoice}."
promise_lost:
  - "{He} had not got {thing}, so on the appointed night they sat up and waited. But there was no {foe.noun} to come for {him}, then or ever, and {he} {rejoice}."

wedding_title: ["#title#", "{hero.name}'s Wedding"]
wedding_opening:
  - "When {he} was grown, {he} wanted nothing but to marry {passer.a}'s eldest, who wanted the same."
  - "In time {he} fell in love with {passer.a}'s youngest, and they met every evening {spot}."
wedding_incident:
  - "{Day} {hero} put on {wear.a} and went to ask for the match. “{Refuse},” {replied} {passer}, “unless you bring me {thing.a} from {place.a} {far}.” He knew very well that {foe.a} lived there."
  - "{Evening} the sweetheart's family named their price for a wedding: {thing.a} that {shine}. There was only one in the world, and {foe.a} kept it in {place.a}."
wedding_won:
  - "The family bit {thing}, and found it genuine, and the wedding lasted nine days. {Hero} {rejoice}, and {kin} danced with {helper}."
  - "{He} laid {thing} before the family, who could think of nothing else to ask. So there was a wedding, and {fair}."
wedding_lost:
  - "{He} had no {thing.noun} to show. “I never wanted one,” said the sweetheart, and climbed out of the window, and they were married that same day, {spot}."

coward_title: ["#title#", "The {child} Who Was Not Afraid"]
coward_opening:
  - "{He} had one fault: {he} was afraid of everything, even of {flora}."
  - "But {he} was a dreadful coward, and hid under the bed whenever (it thundered/anyone knocked)."
coward_incident:
  - "{Day} the whole village saw {hero} run away from a moth. {Passer.a} took pity, and spoke of {thing.a} that made its owner brave. Unluckily its owner was {foe.a}, who lived in {place.a}."
  - "{Evening} {hero} screamed at {his} own boots, and had had enough. Courage, {he} had heard, was kept in {thing.a}, and that was kept in {place.a}, and that was kept by {foe.a}."
coward_won:
  - "{He} showed {thing} to {kin}, who looked it over and said that there was no magic in it at all. “Then who went all that way?” {asked} {helper}. {Hero} {ponder}, and was never afraid again."
coward_lost:
  - "{He} had no {thing.noun}, and {grieve}, for now {he} would always be a coward. “Who was that in {place}, then?” {asked} {helper}. {Hero} {ponder}, and was never afraid again."

voice_title: ["#title#", "The Borrowed Songs"]
voice_opening:
  - "{Kin} knew more songs than anyone living, and {hero} never went to bed without one."
  - "All their money came from the songs that {kin} sang at weddings."
voice_incident:
  - "{Evening} {foe.a} listened at the window, and drew the songs out one by one, and wound them round {thing.a}. By morning they were {far} in {place.a}, and {kin} could only croak."
  - "{Day} {foe.a} asked to borrow the songs, just until Sunday, and took them home to {place.a} in {thing.a}. Sunday came and went, and {kin} had not a note left."
voice_won:
  - "{He} held {thing} to the light, and the songs came off it like bees. {Kin} had them all back by supper, and sang until {night}."
voice_lost:
  - "{Thing} was gone, and the old songs with it. So {hero} told what had happened, and {kin} made a new song of that, with ninety verses, and people came from {far} to hear it."
