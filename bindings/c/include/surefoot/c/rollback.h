/* Saving, restoring and sending state. */
#ifndef SUREFOOT_C_ROLLBACK_H
#define SUREFOOT_C_ROLLBACK_H

#include "surefoot/c/character.h"

/* A plain copy of the state, for rollback inside one run of one program. */
SF_API uint32_t sf_state_size(void);
SF_API sf_status sf_character_save(const sf_character* character, void* state, uint32_t size);
SF_API sf_status sf_character_restore(sf_character* character, const void* state, uint32_t size);
/* Of the whole state. It is the same on every platform. */
SF_API sf_status sf_character_hash(const sf_character* character, uint64_t* out);

/* The portable form, for files and networks. `*out_size` is set even when `capacity` is too small, so a null
 * buffer asks for the size. */
SF_API sf_status sf_character_write(const sf_character* character, void* bytes, uint32_t capacity,
                                    uint32_t* out_size);
/* Checks the bytes, then restores them. */
SF_API sf_status sf_character_read(sf_character* character, const void* bytes, uint32_t size);

#endif
