"""The people's side: who is there, what each chat shows, and the updates that this causes."""
