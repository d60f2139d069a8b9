extends: nomic/champion
decide:
  vote:
    rules:
      - id: never-back-the-leader
        when: option == "aye" and proposer != me.seat and proposer in position.leaders
        forbid: true
