"""The whole bot under random people and troubles, held to invariants that share no code with it."""
