extends: rumor/champion
decide:
  talk:
    texts:
      - id: only-my-clue
        when: round == 3
        say: My clue says {me.clue}.
    rules:
      - id: keep-it-short
        when: template == "only-my-clue"
        score: 10
