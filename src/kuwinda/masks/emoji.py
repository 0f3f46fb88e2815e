"""The names of the built-in figures, each with the emoji that draws it."""


def named(table: str) -> dict[str, str]:
    """Read a table of names, each followed by its emoji."""
    fields = table.split()
    return dict(zip(fields[::2], fields[1::2], strict=True))


# Those whose silhouette alone can be recognised at 25 cells across. An ID can name them.
SILHOUETTES = named("""
    bat 🦇  bird 🐦  butterfly 🦋  camel 🐪  cat 🐈  cow 🐄  dinosaur 🦕
    duck 🦆  fish 🐟  giraffe 🦒  kangaroo 🦘  penguin 🐧  rabbit 🐇  rhino 🦏
    rooster 🐓  swan 🦢  unicorn 🦄  whale 🐋  airplane ✈  car 🚗
    helicopter 🚁  sailboat ⛵  tractor 🚜  train 🚂  truck 🚚  apple 🍎  cactus 🌵
    carrot 🥕  clover 🍀  leaf 🍁  mushroom 🍄  palm 🌴  pear 🍐  pine 🌲  pineapple 🍍
    tree 🌳  tulip 🌷  balloon 🎈  bell 🔔  christmastree 🎄  egg 🥚  moon 🌙  pumpkin 🎃
    snowman ⛄  anchor ⚓  bone 🦴  boot 👢  castle 🏰  crown 👑  guitar 🎸  house 🏠
    lightning ⚡  sun ☀  trophy 🏆  umbrella ☂
""")

ICONS = SILHOUETTES | named("""
    acorn 🌰  alien 👽  astronaut 🧑‍🚀  ball ⚽  banana 🍌  bear 🐻  bee 🐝  book 📖  bus 🚌
    cake 🎂  cheese 🧀  chick 🐤  dog 🐕  dragon 🐉  elephant 🐘  flag 🏁  flower 🌼  frog 🐸
    gem 💎  ghost 👻  gift 🎁  heart ❤  honey 🍯  icecream 🍦  island 🏝  key 🔑  ladybug 🐞
    lion 🦁  milk 🥛  monkey 🐒  mouse 🐁  owl 🦉  pig 🐖  planet 🪐  rainbow 🌈  robot 🤖
    rocket 🚀  school 🏫  sheep 🐑  snail 🐌  star ⭐  turtle 🐢  crab 🦀
    dolphin 🐬  horse 🐎  squirrel 🐿  fox 🦊
""")
