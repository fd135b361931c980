"""The stock sounds, and which of them a turn calls for. Playing them is a frontend's affair."""
