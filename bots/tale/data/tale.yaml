# The frame of a tale, as a Tracery grammar. Model-written, like the four strands beside it.
#
# A tale has one want, meeting, secret and trial. If the want is `cure`, #want_won# is the rule `won` of `cure`.
# {slots} are filled from the corpus, act by act: a member of the cast, or a theme of patterns.txt.
# (This/that) is either. <Text> is left out of a short tale, and <<text>> is only in a long one.
# `|` parts the title and the acts.
origin: "#want_title#|#act1#|#act2#|#act3#|#act4#|#trial_climax#|#act6#"
with_dream: "#want_title#|#act1#|#act2#|#act3# #dreaming#|#act4#|#trial_climax#|#act6#"

act1: "#intro# <#portrait#> <<#household#>> #want_opening#"
act2: "#want_incident# #departure#"
act3: "#road# <<#detour# #scenery#>> #meeting_scene# #telling# #trial_advice#"
act4: "#arrival# <<#inside#>> #trial_dilemma# #doubt#"
act6: "<#homeward#> <<#welcome#>> #ending# <#close#>"

title:
  - "{hero.name} and the {thing.full}"
  - "The {foe.noun}'s {thing.noun}"
  - "{hero.name} and the {helper.full}"
  - "The {helper.noun} and the {thing.full}"
  - "The {thing.noun} in the {place.full}"
  - "The {helper.noun} and the {foe.full}"

intro:
  - "{Once} a {child} called {hero} moved with {kin} into {home.a} near {land.a}, where {trade.a} had lived before them."
  - "{Once}, in {home.a} (beside/near/not far from) {land.a}, a {child} named {hero} lived with {kin}."
  - "There (was once/once lived) a {child} called {hero}, who shared {home.a} with {kin}<, among {flora}>."
  - "(Beyond/Close by/Within sight of) {land.a} stood {home.a}, and in it lived {hero}, {trade.a}'s apprentice, and {kin}."
  - "{Once} a {child} named {hero} worked {long} for {trade.a}, and went back at night to {kin} and their {home.full}."
  - "Go {route} and then {route}, and (there/at the end of the path) is {home.a}. {Hero} lived there once, with {kin}."
  - "{Hero} and {kin} had nobody but each other. They lived in {home.a}, with {land.a} behind it and {flora} in front."
  - "{Fair}, and {life}, on the day that {hero} was born. {He} was brought up by {kin}, in {home.a} near {land.a}."
  - "{Far}, where {life} and {flora} grew, a {child} called {hero} lived in {home.a} with {kin}."
  - "This is the story of {hero}, who lived {once} with {kin}, in {home.a} between {sight.a} and {land.a}."
portrait:
  - "{He} had {looks} and {looks}, and was {trait}."
  - "{He} was {trait}, and could {chore} (as well as anyone/with {his} eyes shut)."
  - "(Every day/All week) {he} had to {chore} and {chore}, but whenever {fair} {he} {rejoice}."
  - "{He} had {looks} and {wear.a}, and (people said/everyone agreed that) {he} was {trait}."
  - "{He} grew up {trait}, and was never happier than when {fair} and {life}."
  - "They made do with {fare} and {fare}, and {he} was never too proud to {chore}."
  - "{He} liked to sit {spot} while {life}, when {he} should have gone to {chore}."
  - "They owned {seat.a}, {gear.a} and {wear.a}, and (little else/not much besides)."
household:
  - "On weekdays there was nothing but {fare}, and on Sundays {food.a} between them."
  - "From the window they could see {sight.a} and {sight.a}, and neither had ever been farther."
  - "One year was much like another: first {winter}, and then {fair}, and then it was time to {chore}."
  - "Their only neighbour was {passer.a}, who came in the evenings to say, “{Maxim}.”"

departure:
  - "<{Tears}, but that (mended nothing/was no help/did no good).> {Morrow} {he} put on {wear.a} and {leave}."
  - "<{He} {grieve}, and {storm}. {Then}> {he} took {gear.a} and some {fare}, and {leave}."
  - "<“{Lament}!” {cried} {hero}, and {grieve}.> {Morrow} {he} {leave}, with nothing but {gear.a}."
  - "<“{Despair}?” {cried} {hero}, but nobody knew.> {Last} {he} took {gear.a} and {leave}."
  - "(Waiting would mend nothing/There was no help for it), so {hero} {leave}<, with {gear.a} and some {fare}>."
  - "<{He} {ponder}.> “Then I (shall go and fetch/must have) the {thing.noun},” {he} said, and {leave}."
  - "The neighbours brought {fare} and advice. {Hero} waited until they had gone, and {leave}."
  - "<{He} sat {spot} and {grieve}. But> {morrow}, as soon as {fair}, {he} {leave}."
  - "<{He} {grieve}, and then {ponder}.> {Last} {he} (took/fetched) {food.a} and {gear.a}, and {leave}."
  - "<{Night}, but {he} could not sleep.> {Morrow} {he} {leave}."

road:
  - "{Hero} {go}, past {sight.a} and {sight.a}<, until {he} {tire}>."
  - "The way (led/ran/wound) {route} and {route}. <{Fair}, and {hero} {go}.>"
  - "For three days {hero} {go}. <On the first {fair}; on the second {storm}; on the third {he} {tire}.>"
  - "{Hero} {go}<, and saw nothing {long} but {flora}>."
  - "{Fair} as {hero} {go}. <When {he} {tire}, {he} {rest}.>"
  - "{Hero} went {route}<, and {route}, and at night {he} slept {spot}>."
  - "{Life}, and {fair}, but {hero} {go} <and never looked back>."
  - "{Hero} passed {land.a}, and then {sight.a}<, and still {he} {go}>."
  - "{Storm}, but {hero} {go}. <{Morrow} {fair}, and {life}.>"
detour:
  - "{He} asked the way of {passer.a}, who said, “{Maxim},” and shut the door. {Hero} asked {passer.a}, who had never heard of {place}, but was sure it was the other way."
  - "Near {sight.a} {he} met {passer.a}, who had once set out for {place} too, and had sat down (eleven/nine/thirty) years ago to think it over. “Turn back,” said {passer}. But {hero} {go}."
  - "When {he} had no money left, {he} stopped to {chore} and {chore} for {passer.a}, and was paid in {fare}. {Night}, and {he} {sleep}."
  - "Once {he} lost the road, and wandered {route} while {storm}. {Passer.a} took {hero} in, set {fare} on the table, and begged {him} to go anywhere but {place}."
  - "{Passer.a} offered {hero} {wear.a} and a place by the fire for life. {Hero} {ponder}, and was sorry, and {go}."
scenery:
  - "Farther on, {life} and {life}, and {flora} grew {spot}."
  - "{He} passed {sight.a}, where {life}, and {sight.a}, where there was no sound at all."
  - "{Morrow} {fair}, and {hero} went on {route}, between {flora} and {flora}."
dreaming:
  - "That night {he} dreamed of {dream}, and woke none the wiser."
  - "On the way they talked of {dream}, to keep their spirits up."
  - "As they walked, {helper} made up a song about {dream}."
telling:
  - "<“{Ask}?” it {asked}.> {Hero} told it about {foe} and {thing}."
  - "<“{Thank},” said {helper}.> It asked where {hero} was (bound/going), and {he} told it."
  - "When it heard of {his} errand, it said, “{Comfort}.” It knew {foe} (of old/only too well)."
  - "<“{Maxim},” said {helper}, who had a saying for everything.> Soon it knew all about {his} errand."
  - "<“{Thank},” it said {soft}.> (By nightfall/In no time) it had heard the whole story."
  - "They sat {spot}<, while {life}>, and {he} told it everything."
  - "{He} told it {his} trouble<, and {grieve}, and it moved a little closer>."
joins:
  - "And it went along with {him}."
  - "So the two went on together<, {route}>."
  - "From there on they were two."
  - "It knew a short way<, {route}>, and went in front."
  - "Then it shook itself, and said, “{Offer}.”"
  - "When it offered to come too, {he} {rejoice}."
  - "{Morrow} they went on side by side<, past {sight.a}>."
advice: "#secret_told# #joins#"

arrival:
  - "{Dusk} {hero} and {helper} {reached} {place}<, with its {feature} and {feature}>, and went in."
  - "<{Night}, and> {hero} and {helper} {reached} {place}. <Inside, {indoors}.>"
  - "{Last} {hero} and {helper} saw {place} before them. <{Storm}, and {he} {fear}, but they went in.>"
  - "{Place} (stood/lay) beyond {land.a}<, among {flora}>. {Dusk} {hero} and {helper} (crept/slipped/stole) in."
  - "<It grew dark, and {storm}.> {Hero} followed {helper} into {place}<, where {indoors}>."
  - "{Hero} and {helper} knew {place} by its {feature}. <{He} {fear}, and knocked, and the door opened by itself.>"
  - "{Dusk} {helper} led {hero} {route} and into {place}. <{Indoors}.>"
inside:
  - "In the first room they found {riches.a}, in the second {riches.a}, and in the third a great many boots with nobody in them."
  - "Within were {feature} and {feature}, and none of it had been swept for a hundred years."
  - "A table was laid with {fare} and {fare}, for one. It had always been laid for one."
  - "They tiptoed past {riches.a}, and past a watchdog with eyes as large as {huge}, which was luckily looking the other way."
doubt:
  - "{Hero} {ponder}<, and {heart}>."
  - "<Somewhere a clock struck, and> {hero} {ponder}."
  - "<{Hero} thought of {kin}, and {grieve}.>"
  - "{Hero} {fear}<, and did not know which to do>."
  - "<{Hero} {ponder}, and looked at {helper}, but it would not choose for {him}.>"
  - "<Outside, {storm}; inside, {hero} {ponder}.>"
  - "<{Hero} {fear}, and thought, “{Lament}!”>"
  - "<{Hero} {ponder}, and thought, “{Despair}?”>"
  - "<{Tears}, for {he} liked neither choice.>"
  - "<{Hero} {fear} and {ponder}. “{Maxim},” whispered {helper}, which was no help.>"

anger:
  - "{Foe} {foe.rage}"
  - "{Foe} {cried}, “{Threat}!” and {foe.rage}"
  - "{Then} {foe} {foe.rage}"
chase:
  - "{Foe} heard, and {foe.rage}, and came after them."
  - "{Sudden} {foe} was at their heels. <“{Threat}!” {foe.he} {cried}.>"
  - "{Hero} {run}, but {foe} came after {him} {quick}<, with eyes as large as {huge}>."

homeward:
  - "{Hero} {return}, past {sight.a} and {sight.a}."
  - "{Morrow} {hero} {return}, with {helper} for company."
  - "{Hero} went back {route}, past {sight.a}, and the way seemed half as long."
  - "{Fair} and {life} as {hero} {return}."
  - "{Hero} {tire}, but did not stop until {he} {reached} {his} own door."
  - "{Night}, and {hero} {return}."
  - "{Last} {hero} saw a roof that {he} knew, and {he} {rejoice}."
welcome:
  - "Somebody had left {food.a} on the step, and {hero} ate it before doing anything else."
  - "At the door {he} {ponder}, for it all looked much smaller than {he} remembered."
  - "{Passer.a} saw {hero} first, and called out, “{Greet}!” but {hero} did not stop."
close:
  - "{Helper} stayed on, and had {fare} every day of its life."
  - "That night {he} {sleep}, and {helper} had the pillow."
  - "They feasted on {fare} and {fare}. I was there, and was given {food.a}, but I (ate it on the way/lost it coming home)."
  - "{Helper} still tells the story, and comes out of it rather better than {hero}."
  - "{Helper} made itself a home {spot}, and was never asked to {chore}."
  - "“{Maxim},” said {helper}, and for once nobody argued."
  - "{Flora} grow all round {place} now, and you may go and look if you doubt me."
  - "{Hero} lived to be very old, and never passed {helper.any} without saying, “{Greet}.”"
  - "“{Delight}!” {cried} {helper}, and asked what there was for supper."
  - "And if they have not died, {hero} and {helper} are sitting {spot} to this day."
  - "{Ever}, whenever {storm}, {hero} let {helper} have the {seat.noun} by the fire."
  - "{Ever} {helper} wore {wear.a}, and was (treated with respect/thought very distinguished)."
  - "{Night}, and {hero} and {helper} had {fare} on the doorstep, and there the story ends."
won: "[ending:#want_won#]"
lost: "[ending:#want_lost#]"
