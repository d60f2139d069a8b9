extends: nomic/champion
about: The champion, but it never backs a rival's proposal. The champion's ayes are worth what it scores over this.

rulesets:
  guard:
    - id: never-back-a-rival
      when: option == "aye" and proposer != me.seat
      forbid: true
      because: It is a rival's proposal
