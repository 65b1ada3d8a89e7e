"""What a piece sends to each destination: its time, its text, its pictures, and what its ticket will need."""
