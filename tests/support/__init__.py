"""What tests share: real repositories, loopback servers and outside programs."""
