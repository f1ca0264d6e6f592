title: Mistakes
