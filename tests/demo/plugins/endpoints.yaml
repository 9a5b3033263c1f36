settings:
  min: 2
