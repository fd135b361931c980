"""The module that UCI's simulator offers to agents. This folder is put on their path."""
