# What we keep of our neighbours' messages, and how a new report compares with what we had.
game: rumor

memory:
  stated:
    about: The clue that each neighbour gave as its own
    fields: {cog: text, side: text, round: number, for_good: boolean}
    key: cog
  reports:
    about: What each neighbour says of other cogs' clues, and when it first spoke of each
    fields: {teller: text, cog: text, side: text, round: number, corrected: boolean, sure: boolean}
    key: [teller, cog]
  changes:
    about: The reports that a neighbour later gave the other way, without owning up to a slip
    fields: {teller: text, cog: text, side: text, round: number, sure: boolean}
    key: [teller, cog]
    keep: first
  reversals:
    about: The clues that a neighbour has passed on reversed, as we do, and when it last did
    fields: {teller: text, cog: text, round: number, echo: boolean}
    key: [teller, cog]
  first_word:
    about: The first thing that we heard of each cog's clue
    fields: {cog: text, side: text}
    key: cog
    keep: first
  claims:
    about: When we and our neighbours first backed each answer in public
    fields: {cog: text, side: text, round: number}
    key: [cog, side]
    keep: first
  leaning:
    about: The answer that each neighbour backs now, and how sure it says it is
    fields: {cog: text, side: text, confidence: number}
    key: cog
  habits:
    about: What we have seen each neighbour do
    fields: {cog: text, kind: text}
    key: [cog, kind]
  clash:
    about: The latest cog of whose clue we have heard two accounts
    fields: {cog: text}
  misquotes:
    about: The clues that a neighbour passed on falsely, straight after hearing them
    fields: {teller: text, cog: text}
    key: [teller, cog]

observe:
  message:
    - id: note-opening-claim
      when: message.round == 0 and message.claim
      remember:
        stated: {cog: message.speaker, side: message.claim}
      because: A claim in round 0 can rest on nothing but a clue
    - id: note-claim
      when: message.claim
      remember:
        claims: {cog: message.speaker, side: message.claim, round: message.round}
        leaning: {cog: message.speaker, side: message.claim, confidence: message.confidence}
    - id: note-script
      when: message.round == 0 and opens_like_a_script
      remember:
        habits: {cog: message.speaker, kind: "script"}
    - id: note-full-lists
      when: message.round == 0 and plea in message.text
      remember:
        habits: {cog: message.speaker, kind: {text: lists_all}}
      because: It asks for every clue to be passed on, in our words, so its own first list will be whole
    - id: note-reversal
      each: s in message.statements
      when: not sabotaging and "Reversed clues:" in message.text and s.kind == "report" and s.route == "unstated"
      remember:
        reversals: {teller: message.speaker, cog: s.about, round: message.round, echo: is_echo(s.about)}
    - id: note-changed-clue
      each: s in message.statements
      when: s.kind == "own_clue" and takes_back(s) and in_plain_words(s) and not message.unread
      remember:
        habits: {cog: message.speaker, kind: "changed_clue"}
      because: It gave the other answer as its clue, with no word that could be an apology
  statement:
    - id: note-clue
      when:
        - statement.kind == "own_clue"
        - statement.corrected or speaker not in stated or in_plain_words(statement) and not stated[speaker].for_good
      remember:
        stated: {cog: speaker, side: statement.side, round: round, for_good: in_plain_words(statement)}
      because: The first clue that a cog gives in plain words stands, unless it owns up to a slip
    - id: note-habit
      when: round == 0 and statement.kind in ["backing", "report"] and statement.sure
      remember:
        habits: {cog: speaker, kind: statement.kind}
      because: In round 0 nobody has heard anything yet
    - id: note-report
      when: statement.kind == "report" and is_news
      remember:
        reports: {teller: speaker, cog: statement.about, side: reported_side, round: round, sure: statement.sure}
        first_word: {cog: statement.about, side: reported_side}
    - id: note-correction
      when: statement.kind == "report" and is_changed and (statement.corrected or sabotaging)
      remember:
        reports: {teller: speaker, cog: statement.about, side: reported_side, round: earlier.round, corrected: true}
    - id: note-change
      when: statement.kind == "report" and is_changed and not (statement.corrected or sabotaging)
      remember:
        changes: {teller: speaker, cog: statement.about, side: reported_side, round: round, sure: statement.sure}
        clash: {cog: statement.about}
      because: A clue never changes, so the later account is the one to doubt
    - id: note-clash
      when: statement.kind == "report" and worth_weighing and can_check and differs
      remember:
        clash: {cog: statement.about}
    - id: note-misquote
      when: statement.kind == "report" and round == 1 and statement.sure and we_heard_it and differs and can_check
      remember:
        misquotes: {teller: speaker, cog: statement.about}
      because: By round 1 nobody can have misled it, so the error is its own
    - id: note-accusation
      when: statement.kind == "accusation" and statement.about == me.name and not statement.via
      remember:
        habits: {cog: speaker, kind: {text: accused_us}}

let:
  opens_like_a_script:
    about: Whether it is the opening of the server's `herd` or `gossip`, word for word
    any:
      - message.text == f"Most of what I hear says {message.claim}, so {message.claim}."
      - message.text == f"My clue says {message.claim}. No reports yet. That is 1 to 0 for {message.claim}."
  in_plain_words(s):
    about: Whether it surely means its clue, as "I have DRY" may not
    value: s.sure and s.form not in ["i_have", "ledger_me"]
  takes_back(s): stated[s.about].for_good and not stated[s.about].side == s.side
  earlier: {about: What this neighbour has said of that cog before, value: "reports[speaker, statement.about]"}
  reported_side:
    about: The clue that the cog is said to have stated, once any reversal is undone
    cases:
      - {when: "not reversals[speaker, statement.about].round == round", value: statement.side}
      - {value: me.opposite if statement.side == me.clue else me.clue}
  is_echo(cog):
    about: Whether we reversed that clue first, so that the neighbour may only be repeating us
    value: default(reversals[message.speaker, cog].echo, default(reversed_by_us[cog].round < message.round, false))
  is_changed: earlier and not earlier.side == reported_side
  is_news:
    about: Whether it speaks of that cog for the first time
    value: not earlier and statement.about != speaker
  worth_weighing: is_news and not sabotaging
  we_heard_it:
    about: Whether we have that cog's clue at first hand
    value: statement.about == me.name or statement.about in stated
  heard_before:
    about: The clue that we had for that cog
    cases:
      - {when: statement.about == me.name, value: shown}
      - value: default(stated[statement.about].side, first_word[statement.about].side)
  old_doubt:
    about: The chance that what we had was itself wrong
    value: 0 if we_heard_it else 0.1
  differs:
    about: Whether the report gives the other answer
    value: heard_before != reported_side
  can_check:
    about: Whether we can hold the report against what we had. A lean taken for a clue, or a liar's clue reversed, is no error
    all:
      - heard_before
      - not (differs and claims[statement.about, reported_side].round < round)
      - not habits[statement.about, "backing"]
