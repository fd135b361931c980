"""Rules that make things act: harm, carry, wander, eat, and be found or shot."""
