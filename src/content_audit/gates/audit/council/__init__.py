"""Second opinions: several models answer apart, through the one loop, and code weighs their answers."""
