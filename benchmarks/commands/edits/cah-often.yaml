# It changes a card in nearly every game, so little is shared.
extends: cah/champion
decide:
  submit:
    rules:
      - id: nothing-crude
        score: -joke.crudeness
