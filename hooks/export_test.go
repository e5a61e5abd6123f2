package hooks

// Forks reports whether the tools are run as processes rather than over the socket.
func (c *Conn) Forks() bool { return c.socket == nil }
