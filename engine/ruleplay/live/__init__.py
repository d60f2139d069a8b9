"""Play against a server: the websocket client, a loopback server, and the session that `decide` shares."""
