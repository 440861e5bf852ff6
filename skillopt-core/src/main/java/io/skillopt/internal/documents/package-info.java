/** What an agent loads; reading and patching it. */
@NullMarked
package io.skillopt.internal.documents;

import org.jspecify.annotations.NullMarked;
