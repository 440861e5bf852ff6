/** The user's live documents: which they are, and how a managed block is read and edited. */
@NullMarked
package io.skillopt.internal.document;

import org.jspecify.annotations.NullMarked;
