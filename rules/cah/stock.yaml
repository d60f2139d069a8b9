game: cah
about: The game's stock player. It reads nothing, and both submits and judges by a hash of the joke.

rulesets:
  by-hash:
    - id: hash
      score: chance("joke", joke.text)
      because: Its hash is the highest

decide:
  submit:
    rules:
      - use: by-hash
  judge:
    rules:
      - use: by-hash

examples:
  - name: it submits by hash
    decision: submit
    given: {hand: [Custard., A tiny hat.]}
    expect: {rule: hash}
  - name: it judges by hash
    decision: judge
    given: {entries: [Custard., A tiny hat.]}
    expect: {rule: hash}
