"""A site: its policy, its generator, and its pieces with their manifests, dossiers and checklists."""
