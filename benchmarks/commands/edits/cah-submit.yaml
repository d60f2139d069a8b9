extends: cah/champion
decide:
  submit:
    rules:
      - id: likes-short-jokes
        when: joke.features["economy"] > 0.8
        score: 0.1
