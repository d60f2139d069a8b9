extends: rumor/champion
decide:
  ballot:
    rules:
      - id: trust-my-own-clue
        when: option == me.clue
        score: 1
