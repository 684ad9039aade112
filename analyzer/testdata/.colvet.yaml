rules:
  missing-age: "off"
