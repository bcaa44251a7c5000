"""What any long-lived process needs: a clock, tasks, retries, a log, and a way back up."""
