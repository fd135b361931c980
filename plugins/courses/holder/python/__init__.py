"""The modules that Holder's simulator offers to agents. This folder is put on their path."""
