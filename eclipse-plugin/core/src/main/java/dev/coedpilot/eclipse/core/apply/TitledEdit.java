package dev.coedpilot.eclipse.core.apply;

import dev.coedpilot.eclipse.core.model.FileEdit;

/** One file's edit, under the title of its fix. */
record TitledEdit(String title, FileEdit edit) {}
