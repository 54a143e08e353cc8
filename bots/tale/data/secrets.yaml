# The foe's weakness. The helper tells it in the third act, and the hero uses it in the fifth.
counting_told: "“{Foe} must count whatever is spilt,” it said. “Fill your pocket with sand.”"
counting_used:
  - "{Hero} turned out {his} pocket. {Foe} had to stop and count the sand, and is counting still."
  - "{Hero} flung the sand as far as {he} could. “One,” said {foe}, and {foe.grieve}. “Two.” The wind has been carrying it {route} ever since, with {foe} behind."
sunrise_told: "“{Foe} (cannot bear/must never see) the sunrise,” it said, “and loves to talk.”"
sunrise_used:
  - "{Hero} asked how {foe} had come to be so great. The answer took until sunrise, and then there was only a large stone, with its mouth open."
  - "“First tell me about your childhood,” said {hero}. {Foe} was still telling it when the sun came in, and {foe.he} melted like butter."
whistle_told: "“If anyone whistles, {foe} has to dance,” it said. “(Remember that/Keep your lips wet).”"
whistle_used:
  - "{Hero} {fear}, but {he} whistled. Away danced {foe}, {route} and {route}, and has not been seen since."
  - "{Hero} whistled a jig, faster and faster, until {foe} had danced a hole in the ground and gone down it."
boasting_told: "“{Foe} can take any shape,” it said, “and cannot refuse a dare.”"
boasting_used:
  - "“I dare you to be {food.a},” said {hero}. {Promptly} {foe} was one, and {helper} ate it."
  - "“I dare you to be {gear.a} that cannot change back,” said {hero}. {Foe} did it beautifully."
laughter_told: "“{Foe} shrinks when laughed at,” it said, “but nobody has ever dared.”"
laughter_used:
  - "{Hero} {fear}, but managed one small laugh, and then a real one. {Foe} shrank and shrank, and fell down a crack."
  - "{Hero} thought of the funniest thing {he} knew, and laughed. Soon {foe} was no bigger than {food.a}, and then no bigger than nothing."
manners_told: "“{Foe} was strictly brought up,” it said, “and must return every bow, only lower.”"
manners_used:
  - "{Hero} bowed, and {foe} bowed lower. {Hero} bowed to the very ground, and {foe} went into it, and stayed there."
  - "“Your servant,” said {hero}, and bowed until {his} forehead touched the ground. {Foe} had to go lower, and has not come up."
thread_told: "“{Foe} has a loose thread behind one ear,” it said. “I have often wondered about it.”"
thread_used:
  - "{Hero} reached up and pulled the loose thread. {Foe} unravelled from top to toe, and made (eleven pairs of stockings/enough wool for {wear.a})."
  - "{Hero} caught hold of the loose thread, and {run}. When {he} came back there was no {foe.noun}, only a mile of grey wool."
kindred_told: "“I have a great many cousins,” it said. “If {foe} is troublesome, clap three times.”"
kindred_used:
  - "{Hero} clapped three times. Along came every {helper.noun} in the country, and when they left there was nothing of {foe} but a (button/bad smell)."
  - "{Hero} gave three claps, and {helper}'s cousins came {route} in their thousands. They carried {foe} {far}, and will not say where."
sneeze_told: "“{Foe} has not dared to sneeze for a hundred years,” it said. “Pick some thistledown.”"
sneeze_used:
  - "{Hero} blew the thistledown in {foe}'s face. The sneeze was heard in three kingdoms, and {foe} came down in a fourth."
  - "{Hero} held out the thistledown, and {foe} sneezed {foe.himself} into so many pieces that they were never all found."
name_told: "“{Foe}'s real name is (Dumpling/Little Button/Poppet),” it said, “and {foe.he} could not live if it got about.”"
name_used:
  - "{Hero} called {foe} by {foe.his} real name, loudly, twice. {Foe} turned {pale}, and went off {route} for ever."
bath_told: "“{Foe} has never washed,” it said, “and I believe it is only the dirt that holds {foe.him} together.”"
bath_used:
  - "{Hero} {saw} a bucket of water, and threw it. {Foe} ran away between the stones, in a thin brown stream."
