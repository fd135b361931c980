"""The screens and dialogs that the window shows."""
