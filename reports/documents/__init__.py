"""What each report holds, and the data that it embeds, settled before anything is drawn."""
