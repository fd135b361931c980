"""What several frontends use: wording, plans and pictures, and standard input."""
