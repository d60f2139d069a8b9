# How far the judge can be trusted to pay what a text says.
extends: nomic/champion/worth

params:
  use_ledger: {value: true, about: Whether to learn which phrasings the judge honours}
  judge_faith: {value: 0.5, range: [0.1, 3], about: How many good rulings a new phrasing is credited with}

memory:
  # Points as predicted and as paid, summed over the seats. What was paid includes the windfall.
  ledger:
    fields: {phrasing: text, honoured: number, missed: number, predicted: number, actual: number}
    key: phrasing
    keep: sum

let:
  trust(words):
    about: The share of rulings in which the judge paid this phrasing as written
    value: (judge_faith + ledger[words].honoured) / (judge_faith + ledger[words].honoured + ledger[words].missed)
  enacted:
    about: The chance that the judge pays the proposal as written
    cases:
      - when: proposal.phrasings
        from: words in proposal.phrasings
        min: trust(words)
      - value: 1

observe:
  ruled:
    - id: keep-ledger
      each: words in proposal.phrasings
      when: use_ledger and verdict != "unclear"
      remember:
        ledger:
          phrasing: words
          honoured: 1 if verdict == "as_written" else 0
          missed: 1 if verdict == "otherwise" else 0
          predicted: sum(predicted)
          actual: sum(actual)
