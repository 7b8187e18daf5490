"""What a GM can do, through the API."""
