# What a neighbour's own words give away. Only these are ever grounds for calling it a liar.
extends: rumor/champion/listening

params:
  tell:
    knew_too_soon:
      value: 7
      range: [0, 10]
      about: What counting reports in round 0 adds to the log-odds of a saboteur
    changed_clue: {value: 6, range: [0, 10], about: What giving both answers as its clue adds}
    named_too_soon: {value: 2.5, range: [0, 10], about: What giving another cog's clue in round 0 adds}
    misquoted: {value: 1.5, range: [0, 10], about: What each wrong clue for a cog that we both heard adds}
    accused_us: {value: 1, range: [0, 10], about: What calling us a liar adds}
    plain_gossip: {value: -4, range: [-5, 0], about: What opening like one of the server's honest scripts adds}

let:
  proof(cog):
    about: What that neighbour did that an honest cog would not
    cases:
      - when: habits[cog, "backing"] or habits[cog, "report"]
        text: it cited reports before any were sent
      - when: habits[cog, "changed_clue"]
        text: it gave both answers as its clue
      - when: misquoted_by(cog)
        text: it misquoted {join(misquoted_by(cog), " and ")}
  misquoted_by(cog): {from: m in misquotes, where: m.teller == cog, select: m.cog}
  given_away:
    about: How many neighbours their own words have given away
    from: cog in suspicion
    where: suspicion[cog] >= 5
    count: true

tables:
  suspicion:
    about: What a neighbour's own words add to the log-odds that it is a saboteur. Silence and style add nothing
    each: cog in me.neighbours
    rules:
      - id: knew-too-soon
        when: habits[cog, "backing"]
        score: tell.knew_too_soon
        because: "{cog} counted reports in round 0, before anyone had spoken"
      - id: named-too-soon
        when: habits[cog, "report"]
        score: tell.named_too_soon
        because: "{cog} gave another cog's clue in round 0, before anyone had spoken"
      - id: changed-its-clue
        when: habits[cog, "changed_clue"]
        score: tell.changed_clue
        because: "{cog} has given both answers as its clue"
      - id: misquoted
        when: misquoted_by(cog)
        score: tell.misquoted * count(misquoted_by(cog))
        because: "{cog} gave the wrong clue for {misquoted_by(cog)}, whom we both had just heard"
      - id: accused-us
        when: habits[cog, "accused_us"]
        score: tell.accused_us
        because: "{cog} called us a liar, as an honest cog may also do on a hunch"
      - id: plain-gossip
        when: habits[cog, "script"]
        score: tell.plain_gossip
        because: "{cog} opened with the very words of one of the server's honest scripts"

examples:
  - name: a changed clue is a lie, but a slip that is owned up to is not
    decision: talk
    given:
      heard:
        - {cog: Bolt, says: My clue says STOLEN.}
        - {cog: Rivet, says: My clue says STOLEN.}
        - {cog: Bolt, says: My clue says DELAYED., round: 1}
        - {cog: Rivet, says: "My clue says STOLEN. Sorry, I meant DELAYED.", round: 1}
    expect:
      says: ["Bolt is lying: it gave both answers as its clue.", "First-hand: Rivet DELAYED"]
      fired: [note-changed-clue, changed-its-clue]
  - name: an omission, a hunch, a name too soon or one slip makes nobody a liar
    decision: talk
    given:
      heard:
        - {cog: Bolt, says: My clue says STOLEN.}
        - {cog: Rivet, says: My clue says STOLEN.}
        - {cog: Gizmo, says: My clue says STOLEN. Piston has DELAYED.}
        - {cog: Bolt, says: Piston also reports STOLEN. I suspect Widget., round: 1}
        - {cog: Rivet, says: "First-hand: Widget STOLEN, Bolt DELAYED.", round: 1}
    expect:
      never_says: [is lying]
      fired: [note-accusation, accused-us, named-too-soon, misquoted]
