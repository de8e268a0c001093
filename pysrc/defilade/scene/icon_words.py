"""The icons that tokens can wear, by their names at game-icons.net, with the words that find them.

A line is an icon, then words or phrases. A word suggests the first icon that lists it.
"""

MONSTERS = """
goblin-head: goblin, hobgoblin, gremlin
goblin: redcap, boggart, goblin
orc-head: orc, ork, orog, uruk
ogre: ogre, ettin, oni
troll: troll
giant: giant, titan, goliath, jotun
cyclops: cyclops
brute: bugbear, hulk, abomination
horned-reptile: kobold, dragonborn, draconian
lizardman: lizardfolk, lizardman, lizardmen, saurian
troglodyte: troglodyte, morlock, grimlock
hyena-head: gnoll, hyena, jackal
kenku-head: kenku, tengu, birdfolk
minotaur: minotaur, beastman, beastmen
centaur: centaur, satyr, faun
harpy: harpy
medusa-head: medusa, gorgon
mermaid: mermaid, merfolk, siren, nymph
triton-head: triton, merman, merrow
fish-monster: sahuagin, fishman, deep one
fairy: fairy, faerie, fey, pixie, sprite
bad-gnome: gnome, leprechaun
imp: imp, quasit, mephit, homunculus
devil-mask: devil, fiend, tiefling, succubus
daemon-skull: demon, daemon, balor
gooey-daemon: lemure, dretch, demon
angel-outfit: angel, celestial, deva, seraph, aasimar
djinn: djinn, djinni, genie
ifrit: efreet, efreeti, ifrit, fire elemental
fire-silhouette: elemental, fire elemental
tornado: air elemental, whirlwind
wave-strike: water elemental
rock-golem: earth elemental, stone golem
golem-head: golem, construct
metal-golem-head: iron golem, automaton, warforged, animated armor
ice-golem: ice golem, ice elemental, frost giant
frankenstein-creature: flesh golem, frankenstein
gargoyle: gargoyle
scarecrow: scarecrow
dragon-head: dragon, wyrm, wyrmling
spiked-dragon-head: drake, dragon
double-dragon: twin dragon, dragon
wyvern: wyvern
sea-dragon: sea dragon, linnorm
sea-serpent: sea serpent, leviathan
hydra: hydra
griffin-symbol: griffin, griffon, gryphon, hippogriff
pegasus: pegasus
unicorn: unicorn
greek-sphinx: sphinx, manticore, chimera, lamia
salamander: salamander, basilisk, newt
werewolf: werewolf, lycanthrope, wolfman
sasquatch: yeti, sasquatch, bigfoot
behold: beholder, gazer, spectator
eyestalk: eyestalk, watcher
brain-tentacle: aberration, devourer, brain
octoman: flayer, illithid, cthulhu
floating-tentacles: horror, shoggoth, grell
kraken-tentacle: kraken, tentacle, roper, aboleth
worm-mouth: worm, sandworm
mimic-chest: mimic
slime: slime, ooze, pudding, blob
transparent-slime: gelatinous cube, jelly
shambling-mound: shambling mound, shambler, blight
tree-face: treant, ent, dryad, tree
carnivorous-plant: plant, flytrap, vine
mushroom-gills: myconid, fungus, mushroom, shrieker, leshy
bestial-fangs: monster, beast, creature
skeleton: skeleton, skeletal, bones
death-skull: skull, undead, flameskull
crowned-skull: lich, skeleton king
shambling-zombie: zombie, shambler, infected
half-body-crawling: crawler, zombie
bone-gnawer: ghoul, ghast
dread-skull: wight, revenant, draugr
mummy-head: mummy
vampire-dracula: vampire, dracula, vampiress, nosferatu
ghost: ghost, spirit, poltergeist
floating-ghost: phantom, banshee, apparition
spectre: specter, spectre, wraith
shadow-follower: shadow, shade, doppelganger
grim-reaper: reaper, death
spark-spirit: wisp, familiar
alien-stare: alien, martian, extraterrestrial
alien-skull: xenomorph, xeno, alien
alien-bug: hive, brood, alien
infested-mass: mutant, spawn, parasite
robot-golem: robot, bot, droid
vintage-robot: servitor, robot
robot-antennas: android, synth, robot
cyborg-face: cyborg, augment
tracked-robot: rover, robot
mono-wheel-robot: scout robot, droid
spider-bot: spider bot, spider robot, spider drone
battle-mech: mech, mecha, walker
missile-mech: artillery, mech
megabot: war machine, colossus
delivery-drone: drone, quadcopter, uav
sentry-gun: turret, sentry gun
walking-turret: tripod, turret
cctv-camera: camera
"""

ANIMALS = """
wolf-head: wolf, wolves, worg, warg, coyote
direwolf: dire wolf, dire wolves, direwolf
hound: hound, hellhound, mastiff
sitting-dog: dog, puppy
fox-head: fox, kitsune
cat: cat, kitten
feline: panther, leopard, jaguar, cougar, puma
lynx-head: lynx, catfolk, tabaxi
lion: lion, lioness
tiger-head: tiger, rakshasa
saber-toothed-cat-head: sabertooth, smilodon
bear-head: bear, owlbear, grizzly
polar-bear: polar bear
boar: boar, hog
pig: pig, swine
horse-head: horse, warhorse, pony, steed, mount, stallion, mare
donkey: donkey, mule
camel: camel
bull: bull, ox, oxen, aurochs
cow: cow, cattle
bison: bison, buffalo, yak
goat: goat, ram
sheep: sheep, lamb
deer: deer, doe, antelope
stag-head: stag, elk, moose
elephant: elephant
mammoth: mammoth, mastodon
rhinoceros-horn: rhino, rhinoceros
gorilla: gorilla, ape
monkey: monkey, baboon, chimp
rat: rat, wererat, ratfolk, vermin
mouse: mouse, mice
rabbit: rabbit, hare
squirrel: squirrel
badger: badger, wolverine
ermine: weasel, ferret, stoat
raccoon-head: raccoon
bat: bat, stirge
eagle-head: eagle, roc
hawk-emblem: hawk, falcon, phoenix
owl: owl
raven: raven, crow
vulture: vulture, buzzard
sparrow: bird, sparrow, pigeon
parrot-head: parrot
rooster: rooster, chicken, hen, cockatrice
goose: goose, geese, duck, swan
snake: snake, serpent, viper, python, constrictor
cobra: cobra, naga, serpentfolk
gecko: lizard, gecko
croc-jaws: crocodile, alligator, croc
frog: frog, toad, bullywug, boggard
turtle: turtle, tortoise, tortle
dinosaur-rex: dinosaur, tyrannosaurus, t rex
velociraptor: raptor, velociraptor
triceratops-head: triceratops
pterodactylus: pterodactyl, pteranodon
long-legged-spider: spider, drider, ettercap
masked-spider: tarantula, spider
scorpion: scorpion
centipede: centipede, millipede
ant: ant, ankheg, termite
scarab-beetle: beetle, scarab, bug, insect, swarm
praying-mantis: mantis
wasp-sting: wasp, hornet
bee: bee
maggot: maggot, grub, larva, leech
snail: snail, slug
crab: crab, lobster
octopus: octopus
giant-squid: squid
jellyfish: jellyfish
shark-jaws: shark
piranha: piranha, fish
eel: eel
dolphin: dolphin
sperm-whale: whale, orca
"""

PEOPLE = """
bowman: archer, bowman, bowmen, longbowman
archer: ranger, hunter, huntress, archer
crossbow: crossbow, crossbowman, crossbowmen, arbalist, vampire hunter
robin-hood-hat: outlaw, poacher, woodsman, forester
swordman: fighter, warrior, swordsman, swordsmen, hero, mercenary, veteran
swordwoman: heroine, swordswoman, amazon, valkyrie, shieldmaiden, fighter, warrior
visored-helm: knight, sir, cavalier
black-knight-helm: black knight, death knight, blackguard
templar-shield: paladin, templar, crusader, champion
mounted-knight: cavalry, rider, lancer, horseman, horsemen
pikeman: pikeman, pikemen, spearman, spearmen, militia
guards: guard, watchman, watchmen, sentry, sentinel, guardian, bodyguard
barbarian: barbarian, berserker
viking-head: viking, raider, jarl, marauder
spartan: hoplite, spartan, gladiator
centurion-helmet: centurion, legionary, legionnaire
samurai-helmet: samurai, ronin
ninja-head: ninja, shinobi
fencer: duelist, swashbuckler, fencer, musketeer
warlord-helmet: warlord, chief, chieftain, boss
overlord-helm: overlord, tyrant, villain
executioner-hood: executioner, torturer, jailer
caveman: caveman, cavemen, neanderthal
rogue: rogue, thief, thieves, burglar, cutpurse
hooded-assassin: assassin, killer
hooded-figure: stranger, figure, wanderer
bandit: bandit, brigand, highwayman, highwaymen
robber: robber, thug, ruffian, criminal, smuggler
pirate-captain: pirate, buccaneer, corsair
captain-hat-profile: captain, admiral, sailor
wizard-face: wizard, mage, archmage, magus
pointy-hat: apprentice, magician, illusionist, conjurer
fire-spell-cast: sorcerer, sorceress, pyromancer, evoker, caster
warlock-hood: warlock, summoner
skull-staff: necromancer
witch-face: witch, hag, crone
cultist: cultist, fanatic, dragon cultist
sun-priest: cleric, priest, priestess
prayer: acolyte, pilgrim, healer
pope-crown: bishop, inquisitor, high priest
nun-face: nun, abbess
monk-face: monk, friar, abbot
high-kick: martial artist, brawler
holy-oak: druid, warden
totem-mask: shaman
crystal-ball: oracle, seer, diviner
psychic-waves: psychic, psion, telepath
bubbling-flask: alchemist, apothecary, chemist
lyre: bard, minstrel, skald, musician
jester-hat: jester, fool
clown: clown
old-king: king, emperor, duke, baron, lord
queen-crown: queen, empress, duchess, lady
tiara: princess, prince, noble
pharoah: pharaoh
farmer: farmer, peasant, villager, commoner
blacksmith: blacksmith, smith
miner: miner
cook: cook, chef
beer-stein: innkeeper, barkeep, bartender
shiny-purse: merchant, trader, shopkeeper
prisoner: prisoner, captive, hostage
plague-doctor-profile: plague doctor
walking-scout: scout, explorer, tracker, guide
brodie-helmet: soldier, infantry, private, grunt
stahlhelm: trooper, soldier
sergeant: sergeant, sarge
corporal: corporal
rank-3: officer, lieutenant, commander, general, major, colonel, leader
lee-enfield: rifleman, riflemen, rifle
crosshair: sniper, marksman, sharpshooter
machine-gun: gunner, machine gun
minigun: heavy gunner, minigun
grenade: grenadier, sapper, demolitions
panzerfaust: rocketeer, bazooka, rpg
flamethrower-soldier: flamethrower, flamer
night-vision: operator, commando, operative
balaclava: terrorist, insurgent, militant, rebel, guerrilla
gas-mask: stalker, scavenger, survivor
hazmat-suit: hazmat
riot-shield: swat, riot, breacher
police-officer-head: police, policeman, cop, constable, security, police officer
law-star: sheriff, marshal, deputy
western-hat: cowboy, gunslinger, rancher
pistol-gun: gunman, gunmen, shooter, hitman
fedora: gangster, mobster, ganger
spy: spy, agent
sherlock-holmes: detective, investigator, inspector
medical-pack: medic, corpsman, paramedic
doctor-face: doctor, surgeon
nurse-female: nurse
mad-scientist: scientist, professor, researcher
graduate-cap: scholar, sage, student
monkey-wrench: engineer, mechanic, technician
steampunk-goggles: artificer, inventor, tinker
laptop: hacker, netrunner, decker
plane-pilot: pilot, aviator
diving-helmet: diver
astronaut-helmet: astronaut, cosmonaut, spacer
space-suit: crew, crewman, colonist
robot-helmet: marine, space marine, stormtrooper, power armor
jetpack: jump trooper, jetpack, bounty hunter
energy-sword: star knight, energy sword
target-dummy: dummy
"""

VEHICLES = """
old-wagon: wagon, cart, carriage
chariot: chariot
ballista: ballista
catapult: catapult, trebuchet
cannon: cannon
galleon: ship, galleon
canoe: boat, canoe
city-car: car, taxi
police-car: police car
jeep: jeep, buggy
truck: truck, lorry, van
full-motorcycle-helmet: biker, motorcycle
apc: apc, carrier
battle-tank: tank
helicopter: helicopter, chopper, gunship
jet-fighter: jet, plane, aircraft
starfighter: starfighter, interceptor
spaceship: spaceship, starship, shuttle
ufo: ufo, saucer
"""

FOLK = """
woman-elf-face: elf, elves, elven, drow
elf-helmet: high elf, elf, elven
dwarf-face: dwarf, dwarves, dwarven, duergar
dwarf-king: thane, dwarf
hobbit-door: halfling, hobbit
person: person, people, human, man, men, civilian, bystander, npc
female: woman, women
baby-face: child, children, kid, baby, boy, girl
"""
