extends: nomic/champion
decide:
  proposal:
    rules:
      - id: no-closing-deals
        when: template == "closing-deal"
        forbid: true
