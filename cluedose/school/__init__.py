"""What a school needs: the classroom, the site, homework and marking."""
