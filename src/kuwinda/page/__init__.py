"""The handlers of the web page's requests. Nothing here knows the server."""
