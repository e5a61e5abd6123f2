greet:
  description: Greet someone.
  params:
    name: {type: string}
  required: [name]
  additionalProperties: false
