# How the hero earns the helper's friendship.
snare_scene:
  - "{Later} {he} {saw} {helper.a} caught in a snare, and {gently} (cut it loose/set it free)."
  - "Something was crying {spot}. It was {helper.a} in a net, and {hero} picked the knots open one by one."
hungry_scene:
  - "{He} had only {food.a} left when {helper.a} came and looked at it. {Hero} gave it the bigger half."
  - "{Later} {he} sat down {spot} to eat some {fare}. {Helper.a} begged a bite, and then another, until there was none left, and {hero} did not complain."
thorn_scene:
  - "{Spot} sat {helper.a} with a thorn in its foot. Everyone else had passed by, but {hero} drew the thorn {gently} out."
  - "{Later} {he} {saw} {helper.a} limping along, and bound up its leg with a strip of {his} own sleeve."
carried_scene:
  - "{Later} {helper.a} asked to be carried. It grew heavier at every step, but {hero} bore it {route} and never grumbled."
  - "At a ford {he} {saw} {helper.a} that was too tired to cross, and carried it over, and went back for its luggage."
young_scene:
  - "{Later} {he} met {helper.a} that had lost its little (brother/sister). {Hero} searched {long}, and found the little thing asleep {spot}. {Helper} (wept for joy/could hardly speak)."
insult_scene:
  - "{Spot} sat {helper.a}, which called {him} (a fool/a turnip/a walking scarecrow). “{Greet},” {replied} {hero}. It had insulted travellers for years, and this was the first civil answer."
storm_scene:
  - "Then the weather turned, and {storm}. {He} {saw} {helper.a} shivering {spot}, and wrapped it up warm, and went cold {himself}."
sack_scene:
  - "{Later} {he} met {passer.a} taking {helper.a} to market. {Hero} gave {his} (only penny/shoes) for it, and let it go."
  - "{Later} {he} came to where some boys were throwing stones at {helper.a}. {Hero} {ponder}, and then went and stood in the way."
feet_scene:
  - "{He} lay down {spot}, and woke to find {helper.a} asleep on {his} feet, and lay still until noon so as not to disturb it."
pit_scene:
  - "{Later} {he} fell into a pit, and landed beside {helper.a} that had lain there, hurt, since Tuesday. {He} lifted it out first, and only then climbed out {himself}."
listen_scene:
  - "{Later} {he} {saw} {helper.a} that wanted to talk about its (cough/relations/younger days). Nobody had ever listened to the end before, but {hero} did."
