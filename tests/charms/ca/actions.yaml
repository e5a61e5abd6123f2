get-ca:
  description: Show the root certificate, as the result ca.
  additionalProperties: false
