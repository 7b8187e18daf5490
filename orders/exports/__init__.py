"""Pictures of a campaign, each made from what one side knows."""
