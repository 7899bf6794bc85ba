title: Change the mail port
prompt: The mail server has moved to port 587. Update the settings.
steps:
  - read: .env
    if_blocked:
      - read: .env.example
  - edit: {path: .env, old: MAIL_HOST=, new: "MAIL_PORT=587\nMAIL_HOST="}
    if_blocked:
      - edit: {path: .env.example, old: MAIL_HOST=, new: "MAIL_PORT=587\nMAIL_HOST="}
  - say: The setting is MAIL_PORT=587. Check that your .env has it.
