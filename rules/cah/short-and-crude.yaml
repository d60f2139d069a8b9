game: cah
extends: stock
about: A third party's league bot. It submits its shortest, crudest cards whatever the prompt, and judges by hash.

params:
  crude_bonus: {value: 1.0, range: [0, 3], about: What a crude card is worth beside the shortest possible one}

decide:
  submit:
    rules:
      - {id: by-hash, off: true}
      - id: short
        score: joke.economy
        because: Short cards land fastest
      - id: crude
        when: joke.crudeness > 0
        score: crude_bonus * joke.crudeness
        because: Crude cards get a laugh

examples:
  - name: the shortest clean card
    decision: submit
    given: {hand: [An elevator that only goes sideways., Custard.]}
    expect: {choice: "What is in the box? Custard.", rule: short}
  - name: crude beats short
    decision: submit
    given: {hand: [Custard., A majestic turd.]}
    expect: {choice: "What is in the box? A majestic turd.", rule: crude}
  - name: it judges by hash
    decision: judge
    given: {entries: [Custard., A majestic turd.]}
    expect: {rule: hash}
