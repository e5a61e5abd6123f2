get-url:
  description: Show the URL at which the gateway serves this application.
  additionalProperties: false
