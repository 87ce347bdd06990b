"""The admin's pages for a whole catalog: publishing it, and moving it between sites."""
