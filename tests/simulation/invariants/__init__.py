"""They read the chats as a person does, and the database by plain SQL."""
