options:
  greeting:
    type: string
    default: Hello
    description: What the server answers.
  token:
    type: secret
    description: A secret with the key "token". Requests then need it as their bearer token.
