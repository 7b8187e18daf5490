3:
  blue:
    Vanguard: [first]
