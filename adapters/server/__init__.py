"""The friend server: players, and games between them, over HTTP and WebSockets."""
