# The dilemma sets out two courses, and each climax takes one of them. #won# and #lost# say where the thing ends up.
swap_advice: "#advice#"
swap_dilemma:
  - "<“{Challenge}?” {asked} {foe} {harsh}, and heard {him} out.> “You may have {thing},” {foe.he} said, “if I may have that {helper.noun} for my supper. Or keep your friend, and go without.”"
  - "{Foe} sat on {throne.a}, with {thing} close by. “Leave me the {helper.noun} for (a pie/soup) and take what you came for,” {foe.he} said, “or else both go home with nothing.”"
swap_climax:
  - "#won#“{Refuse},” {replied} {hero}. “The {helper.noun} is my friend.” #anger#, and sprang at them both. #secret_used# {Thing} was left for the taking."
  - "#won#“{Agree},” {replied} {hero}, and {seized} {thing}. {He} got as far as the door, and there {he} {grieve}, and ran back, and snatched {helper} out of the pot. #anger#. #secret_used#"
  - "#lost#“{Refuse},” {replied} {hero}, and picked {helper} up {gently}. #anger#, and threw {thing} at them; it broke into a thousand pieces. #secret_used#"

asleep_advice: "#advice#"
asleep_dilemma:
  - "{Foe} lay asleep, with {thing} under {foe.his} chin. {Hero} could slip it out like a thief, or wake {foe.him} and ask for it honestly."
  - "{Foe} was snoring on {throne.a}, and beside {foe.him} {thing} {shine}. Should {hero} take it and creep away, or wake {foe.him} and ask?"
asleep_climax:
  - "#won#{Hero} chose to be a thief, and drew {thing} {gently} away. “Good-bye!” {cried} {thing}, which had manners. #chase# #secret_used#"
  - "#won#{Hero} shook {foe} awake, and asked. {Foe} {foe.ponder}, for people had come with swords and with ladders, but none had ever said please. “Take it,” {foe.he} said {soft}. {Hero} {seized} {thing}, and never used what {helper} had told {him}."
  - "#won#{Hero} woke {foe} and asked nicely. It was the right thing to do, and it did no good whatever. #anger#. #secret_used# So {hero} {seized} {thing} after all."

peril_advice: "#advice#"
peril_dilemma:
  - "There lay {thing}, and it {shine}. But {sudden} a trap closed on {helper}, and {foe}'s step sounded outside. There was time to seize {thing} or to open the trap, but not both."
  - "{Foe} saw them coming, and {foe.gloat}, and flung {thing} towards the fire and {helper} towards the cistern. {Hero} could catch one or the other."
peril_climax:
  - "#lost#{Hero} saved {helper}, {quick}. “You fool,” it said {soft}. {Foe} {foe.gloat}, crushed {thing} to powder, and turned on them. #secret_used#"
  - "#won#{Hero} let {thing} go, and saved {helper}. “{Threat}!” {cried} {foe}, and {foe.gloat}. #secret_used# Afterwards {helper} found {thing}, without a scratch on it."

boxes_advice:
  - "“{Foe} will offer you a choice,” it said. “Never trust what shines.” #joins#"
  - "“In that {place.noun}, the worse a thing looks, the better it is,” it said. #joins#"
boxes_dilemma:
  - "{Foe} {foe.gloat}, and set out two chests. One {shine}; the other was {dark}, and damp. “The {thing.noun} is in one,” {foe.he} said, “and the other bites. Open this or that.”"
  - "“{Challenge}?” {asked} {foe}, though {foe.he} knew. {foe.He} had two chests, and {thing} was in one of them. {Hero} might open the one that {shine}, or the one that was {dark}, but not both."
boxes_climax:
  - "#won#{Hero} remembered {helper}'s words, and opened the dark one. There lay {thing}, and {he} {rejoice}. #anger#, and kicked the other chest, which opened its lid and swallowed {foe.him} whole."
  - "#lost#{Hero} forgot all advice, and opened the shining one. It had teeth. {He} {fear}, but {helper} pulled {him} clear; and the chest ate the other chest, {thing} and all, and chased {foe} {route} for ever."

bribe_advice: "#advice#"
bribe_dilemma:
  - "{Foe} was all smiles. “Why trouble about {thing}? Go without it, and you shall have {riches.a}, {riches.a} and {riches.a}. Or ask me once more, and see what happens.”"
  - "{Foe} showed {him} {riches.a} and {riches.a}. “Stay and be my heir, and all this is yours,” {foe.he} said {soft}. “Or try for {thing}, and be my enemy.”"
bribe_climax:
  - "#won#“{Refuse},” {replied} {hero}. “I came for {thing}.” {Promptly} all the fine things turned to dead leaves. #anger#. #secret_used# {Thing} lay under the leaves."
  - "#won#“I will have the fine things,” said {hero}, and began to turn to gold from the feet up. It had reached the knees when {helper} bit {him}. “No! The {thing.noun}!” {he} {cried}, and the spell broke. #anger#. #secret_used# {Hero} took {thing} and nothing else."

mercy_advice:
  - "“Nobody has ever done {foe} a kindness,” it said, “and I don't advise you to begin.” #joins#"
  - "“{Foe} was not always so bad,” it said. “It comes of living alone.” #joins#"
mercy_dilemma:
  - "They found {foe} pinned under a fallen beam, and {thing} lying on {seat.a}. {Hero} could take it and go, or lift the beam and set {his} enemy free."
  - "“{Lament}!” {cried} a voice. {Foe} had fallen into {foe.his} own cellar, and {thing} lay at the top of the steps. Should {hero} pick it up and run, or help {foe.him} out?"
mercy_climax:
  - "#won#{Hero} heaved, and {helper} pushed, until {foe} was free. “Why did you do that?” {asked} {foe}. {Hero} did not know. {Foe} {foe.grieve}, and gave {him} {thing}, and {riches.a} too."
  - "#won#{Hero} {seized} {thing} and {run}. But it grew heavier at every step, until {he} could not lift it. So {he} went back and helped {foe} out, and then it weighed no more than {food.a}. “Keep it,” said {foe} {harsh}."
  - "#lost#{Hero} helped {foe} out, and {foe}, who was not grateful, {foe.gloat} and stamped {thing} flat. {Hero} {grieve}; but {he} looked {foe} in the eye until {foe.he} was ashamed, and crept away {route} for good."

service_advice: "#advice#"
service_dilemma:
  - "“Serve me seven years,” said {foe} {harsh}. “You shall {chore} and {chore}, and then have {thing}. Or race me for it now, and lose your head if I win.”"
  - "{Foe} named two prices for {thing}. {Hero} might {chore} and {chore} for seven years, or else race {foe.him} {route} and back, and pay with {his} head if {he} lost."
service_climax:
  - "#won#{Hero} had not seven years to spare, and chose the race. {He} {run}, but {foe} went by {quick}, and waited at the last bend to gloat. #secret_used# {Hero} walked to the finish, and {seized} {thing}."
  - "#won#{Hero} chose to serve, and worked {long}, so well that {foe} had nothing to complain of; and complaining was all that {foe.he} lived for. On the third day {foe.he} {foe.rage}, and {cried}, “Take the {thing.noun} and go!” {Hero} {rejoice}."

truth_advice:
  - "“{Foe} can smell a lie,” it said, “but has never heard the truth, and may not like that either.” #joins#"
truth_dilemma:
  - "{Foe} sat on {throne.a}, playing with {thing}. “Tell me,” {foe.he} said, “am I not the best loved creature in the world? Answer well, and this is yours.” {Hero} could flatter {foe.him}, or tell the truth."
  - "{Foe} had eyes as large as {huge}, and one question for all comers: “Does everybody love me?” {Thing} would go to whoever answered well. Should {hero} tell the truth, or a lie?"
truth_climax:
  - "#won#“No,” {replied} {hero}. “Nobody can bear you.” <{Helper} shut its eyes.> {Foe} {foe.ponder}, and then {foe.grieve}. “I thought not,” {foe.he} said, and handed over {thing}, and asked whether it was too late to learn."
  - "#won#{Hero} {fear}, and lied. “Everybody adores you,” {he} said. {Foe} sniffed; but it was so large a lie that one sniff would not do, and {foe.he} breathed in, and in, and burst. {Helper} caught {thing} as it came down."

favour_advice: "“I can work one wonder in my life,” it said, “and after that I shall never speak again. Ask, if you must.” #joins#"
favour_dilemma:
  - "“Count the leaves of the forest by morning,” said {foe} {harsh}, “and {thing} is yours. Fail, and you stay for ever.” {Hero} could ask {helper} for its one wonder, and cost it its voice, or try alone."
  - "{Foe} {foe.gloat}, and said that {thing} was for whoever could count the leaves of the forest in one night. Should {hero} try it alone, or ask {helper} to spend its voice on the wonder?"
favour_climax:
  - "#won#{Hero} would not ask. {Night}, and {he} counted, and lost count, and in the morning said boldly, “(Nine million and four/Twelve million exactly). Count them yourself.” {Foe} {foe.rage}, and went off to do so, and has not come back. {Hero} {seized} {thing}, and {helper} kept its voice."
  - "#won#{Hero} would not ask, and counted until {his} eyes closed. But {helper} went {route} and begged each tree to count its own, which is no wonder, only hard work. The sum was right. #anger#, but had to give up {thing}."

memory_advice: "#advice#"
memory_dilemma:
  - "“Everything here has a price,” said {foe}, and {foe.gloat}. “For {thing} I want your memory of the way home. Pay it, or keep it and go back with nothing.”"
  - "{Foe} was willing to sell, and had {thing} ready on {seat.a}. The price was {hero}'s memory of the way home. {He} could have the one or the other."
memory_climax:
  - "#won#{Hero} paid, and stood holding {thing} with no notion where to take it. “Then you may as well stay and {chore},” said {foe}, and {foe.gloat}. #secret_used# “{Comfort},” said {helper}. “Nobody bought my memory.”"
  - "#won#“{Refuse},” {replied} {hero}. “What good is the {thing.noun}, if I cannot bring it home?” #anger#, and barred the door. #secret_used# So {thing} cost nothing in the end."

prisoner_advice: "#advice#"
prisoner_dilemma:
  - "There were two locked doors, and a charm on the wall that would open only one. Behind the first {thing} {shine}. Behind the second wept {passer.a}, whom {foe} had shut up for twenty years. {Hero} could open one or the other."
  - "{Foe} kept {thing} in one cage and {passer.a} in another, and at the sound of either door {foe.he} would come running. Should {hero} take what {he} came for, or free the prisoner?"
prisoner_climax:
  - "#won#{Hero} let {passer} out. “{Thank},” said {passer}. “I once dug a tunnel, but it only led next door.” Through it they fetched {thing}. #chase# #secret_used#"
  - "#lost#{Hero} let {passer} out, and {promptly} {thing} sank into the earth, where it is to this day. #chase# #secret_used#"
  - "#won#{Hero} took {thing}, and tried not to look at {passer}. But {hero} {grieve}, and turned back, and tore at the lock until it gave. #chase# #secret_used#"

riddle_advice: "#advice#"
riddle_dilemma:
  - "“{Challenge}?” {asked} {foe}, and then, “No matter. You may fight me for {thing}, or ask me a riddle that I cannot answer. I have never lost at either.”"
  - "{Foe} rose from {throne.a}, with eyes as large as {huge}. Whoever wanted {thing} must beat {foe.him}, either at wrestling or at riddles."
riddle_climax:
  - "#won#{Hero} chose riddles. “What is it like to have a friend?” {he} {asked}. {Foe} guessed {fare}, and guessed {riches.a}, and then {foe.rage}, and would not pay. #secret_used# {Hero} {seized} {thing}, which was fairly won."
  - "#won#{Hero} knew no riddles, and chose to fight. {Foe} {foe.gloat}, and came at {him} {quick}. “Remember!” {cried} {helper}. #secret_used# And so {thing} was {hero}'s."

feast_advice: "“Eat nothing in that {place.noun},” it said, “however kindly it is offered.” #joins#"
feast_dilemma:
  - "{Foe} had laid the table with {fare}, {fare} and {food.a}. “Nobody talks of my {thing.noun} who will not dine with me,” {foe.he} said. {Hero} could eat, or give offence."
  - "“Welcome,” said {foe} {soft}, and held out a dish of {fare}. “One mouthful, and {thing} is yours. Refuse, and I shall be hurt.” Should {hero} eat, or not?"
feast_climax:
  - "#won#“{Refuse},” {replied} {hero}. “It looks underdone.” {Foe} {foe.rage}, and took a great bite to prove that it was not, and {promptly} turned into {gear.a}. {Hero} {seized} {thing}."
  - "#won#{Hero} ate, and {promptly} was a beetle. {Foe} {foe.gloat}. But a beetle can walk into an ear and talk there all night, and by morning {foe} was glad to change {him} back, and to give {him} {thing} to go away."

bridge_advice: "#advice#"
bridge_dilemma:
  - "{Thing} lay on the far side of a pit, {dark}, with one rotten plank across it. {Hero} could trust the plank, or take the long way round, through {foe}'s bedroom."
bridge_climax:
  - "#won#{Hero} took the plank. It creaked, and {heart}, and {he} {seized} {thing}; but when {he} had crossed back, there stood {foe}. “{Threat}!” {foe.he} {cried}. #secret_used#"
  - "#lost#{Hero} took the plank, and was halfway back when it snapped. {He} needed both hands for the edge, and {thing} is falling yet. #chase# #secret_used#"
  - "#won#{Hero} went by the bedroom, on tiptoe, and trod on {foe}'s foot. #anger#. #secret_used# After that {hero} could fetch {thing} at leisure."
