get-ca:
  description: Show the root certificate, as the result ca.
  additionalProperties: false
get-ca-certificate:
  description: The same, under the name that self-signed-certificates gives it.
  additionalProperties: false
