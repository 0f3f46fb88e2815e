"""The built-in pictures by subject, each with the emoji that it shows.

An ID can name a picture, and a book a subject, so nothing here may be changed or reordered.
"""

from .emoji import ICONS, named

SUBJECTS = {
    "dinosaurs": named("""
        trex 🦖  dinosaur 🦕  volcano 🌋  mammoth 🦣  crocodile 🐊  dodo 🦤  egg 🥚  dragon 🐉
        bone 🦴
    """),
    "farm": named("""
        duck 🦆  cow 🐄  pig 🐖  sheep 🐑  rooster 🐓  horse 🐎  tractor 🚜  chick 🐤  goat 🐐
        hen 🐔  cowface 🐮  pigface 🐷  horseface 🐴  turkey 🦃  hatchling 🐣  goose 🪿
    """),
    "pets": named("""
        catface 🐱  dog 🐕  rabbit 🐇  hamster 🐹  cat 🐈  dogface 🐶  mouse 🐁  parrot 🦜
        bunny 🐰  turtle 🐢  mouseface 🐭
    """),
    "safari": named("""
        elephant 🐘  lion 🦁  rhino 🦏  hippo 🦛  giraffe 🦒  monkeyface 🐵  camel 🐪  tiger 🐯
        panda 🐼  koala 🐨
    """),
    "forest": named("""
        owl 🦉  fox 🦊  bear 🐻  hedgehog 🦔  squirrel 🐿  mushroom 🍄  wolf 🐺  raccoon 🦝
        tree 🌳  beaver 🦫  pine 🌲  leaf 🍁
    """),
    "garden": named("""
        butterfly 🦋  snail 🐌  frog 🐸  ladybug 🐞  bee 🐝  bird 🐦  tulip 🌷  sunflower 🌻
        clover 🍀  cactus 🌵  flower 🌼  swan 🦢  rainbow 🌈  umbrella ☂  house 🏠
    """),
    "sea": named("""
        fish 🐟  whale 🐋  octopus 🐙  dolphin 🐬  shark 🦈  crab 🦀  angelfish 🐠
        pufferfish 🐡  seal 🦭  penguin 🐧  shell 🐚  babywhale 🐳  turtle 🐢
    """),
    "space": named("""
        rocket 🚀  planet 🪐  alien 👽  saucer 🛸  moon 🌙  robot 🤖  earth 🌍  star ⭐
        sunface 🌞  comet ☄  invader 👾  astronaut 🧑‍🚀
    """),
    "vehicles": named("""
        car 🚗  train 🚂  airplane ✈  bus 🚌  fireengine 🚒  helicopter 🚁  truck 🚚  ship 🚢
        ambulance 🚑  tractor 🚜  pickup 🛻  taxi 🚕  rocket 🚀
    """),
    "food": named("""
        apple 🍎  icecream 🍦  pizza 🍕  strawberry 🍓  cupcake 🧁  watermelon 🍉  pineapple 🍍
        doughnut 🍩  carrot 🥕  cake 🎂  pear 🍐  burger 🍔  banana 🍌  cheese 🧀  avocado 🥑
        mango 🥭  honey 🍯  teapot 🫖  lemon 🍋
    """),
    "fairytales": named("""
        unicorn 🦄  castle 🏰  dragon 🐉  crown 👑  gem 💎  frog 🐸  dragonface 🐲
        crystalball 🔮
    """),
    "toys": named("""
        teddy 🧸  balloon 🎈  ball ⚽  jigsaw 🧩  trophy 🏆  robot 🤖  circus 🎪  backpack 🎒
        heart ❤
    """),
    "halloween": named("""
        pumpkin 🎃  ghost 👻  bat 🦇  skull 💀  owl 🦉  candy 🍬  moon 🌙
    """),
    "christmas": named("""
        christmastree 🎄  snowman ⛄  santa 🎅  gift 🎁  bell 🔔  reindeer 🦌  star ⭐
        cookie 🍪  socks 🧦  bow 🎀  polarbear 🐻‍❄
    """),
}
PICTURES = {name: emoji for pictures in SUBJECTS.values() for name, emoji in pictures.items()}

_NAMES = {emoji: name for name, emoji in (ICONS | PICTURES).items()}


def art_name(emoji: str) -> str | None:
    """The name of the picture or icon that shows an emoji in colour, if there is one."""
    return _NAMES.get(emoji.replace("\ufe0f", ""))  # that only asks for colour
