# The word lists behind the joke features. Each is one text of words, split at spaces.

# Words that carry no picture of their own.
function: >-
  a an the this that these those my your his her its our their some any no every each all both either
  i me you he him she it we us they them myself yourself himself herself itself ourselves themselves
  who whom whose what which where when why how and or but nor so yet if because while until unless than as
  of in on at by for with without from to into onto over under about after before behind between through
  during against among around up down out off away back next again also just only very too really still even
  is am are was were be been being do does did done have has had having will would shall should can could
  may might must not never now then here there get gets got getting make makes made please other else own
  don doesn didn isn aren wasn won cannot ll re ve much more most many such like

# Words that start a whole noun phrase. A card that opens with one can't follow another.
determiners: a an the this that these those my your his her its our their some any no every each another

# Words that start a sentence rather than name something.
subjects: i you he she we they it there what why how

numbers: >-
  one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion dozen

# Words that stand in for a real answer.
vague: >-
  thing stuff something anything everything nothing someone somebody anyone everyone people person guy
  whatever general generic normal usual ordinary regular various good bad nice okay fine kind sort type
  amount lot way life vibe concept idea situation issue problem item object random

# Words that raise the stakes.
extreme: >-
  all every entire whole forever eternal endless infinite ultimate total giant huge enormous massive million
  billion thousand hundred universe world earth god apocalypse explode explosion explosive war death kill murder
  destroy annihilate scream fire nuclear plague catastrophe disaster earthquake volcano tornado hell siege last

# Bathroom and bedroom words that are no swearing. The swearing is in swear_words.txt.
gross: >-
  fart poop poo pee urine turd toilet diarrhea diarrhoea vomit puke barf burp belch booger snot phlegm mucus
  earwax toenail armpit nipple butt buttock crotch groin underpants underwear diaper naked nude nudist sexy horny
  constipated colonoscopy enema rash pus scab wart maggot tapeworm sewage sweaty drool moist bidet hemorrhoid
  flatulence feces dung manure corpse lick seductively

# Everyday words in swear_words.txt.
harmless: >-
  god gay gays lesbian lesbians queer fat kill murder strip pot weed hell stupid ugly dummy len tit organ oral
  virgin slave stroke screw jerk thrust facial erect rum vodka hemp maxi omg pawn prod slope sniper unwed womb
  transsexual cowgirl enlargement flange homey niggle pasty revue sandbar seaman paddy woody whiz wad snatch orally
  prig ninny dopey snuff drunk thug napalm uzi valium ovary ovum

# Irregular forms that the lexicon holds as words of their own, each with its base.
plurals: teeth/tooth oxen/ox fungi/fungus people/person lice/louse dice/die
verb_forms: >-
  ate/eat beaten/beat bent/bend bit/bite blown/blow broke/break broken/break built/build burnt/burn chosen/choose
  done/do drawn/draw drew/draw driven/drive drove/drive drunk/drink dug/dig fallen/fall fell/fall felt/feel
  forbidden/forbid forgotten/forget found/find frozen/freeze given/give gone/go grown/grow heard/hear held/hold
  hidden/hide kept/keep known/know laid/lay lit/light lost/lose made/make paid/pay risen/rise said/say sang/sing
  sat/sit saw/see sent/send shaken/shake shaven/shave shook/shake shot/shoot slain/slay smelt/smell sold/sell
  sought/seek spat/spit spent/spend spoke/speak spoken/speak stole/steal struck/strike stuck/stick stung/sting
  sung/sing sunk/sink swept/sweep swollen/swell sworn/swear taken/take thought/think thrown/throw tore/tear
  torn/tear won/win worn/wear woven/weave written/write

# Words that only look like a form of a shorter one.
uninflected: >-
  news evening earring herring pudding morning ceiling darling inning wicked naked sacred crooked rugged ragged
  dogged hatred need seed feed weed heed deed breed greed species series lens mars pants shorts goods odds his
  has was does yes its this always ramen omen amen semen specimen abdomen stamen

# A full stop after one of these belongs to the word.
abbreviations: jr sr inc ltd co corp dr mr mrs ms st etc vs esq bros

# What a blank asks for, by the words before it. The longest match wins.
before_blank:
  any: [because of, think of, dream of]
  bare: [a, an, the, my, your, his, her, its, our, their, this, some, every]
  action: [busy, seen, caught, keep, keeps, stop, quit, started, while, time, enjoy, enjoys, without, instead of,
           arrested for, sorry for, guilty of]
  person: [starring, married, marry, dating, named, meet, played by, hosted by]
  thing: [of, with, find, found, buy, bought, sell, sells, eat, ate, contains]

# Words beside a blank, from which word_model.json has learnt what such a blank wants.
leads_to_blank: 'of with for by to about on in is was are be than from at into without like and : , "'
follows_blank: is and in

# What a question with no blank asks for, by its first word.
question:
  person: [who, whom]
  action: [how, why]
  place: [where]
