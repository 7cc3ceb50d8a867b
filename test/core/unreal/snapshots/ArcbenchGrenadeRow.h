// The row struct of Arcbench's grenade table. An export writes it again, so edits here are lost.
// It needs the GameplayTags module.
#pragma once

#include "CoreMinimal.h"
#include "Engine/DataTable.h"
#include "GameplayTagContainer.h"
#include "ArcbenchGrenadeRow.generated.h"

USTRUCT(BlueprintType)
struct FArcbenchGrenadeRow : public FTableRowBase
{
	GENERATED_BODY()

	/** Launch speed along the aim. Despite its name it is a speed: mass plays no part. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Throw")
	float ThrowForce = 1800.0f;

	/** Upward speed on top of the aim, so that a level throw still lobs. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Throw")
	float ThrowArcUpBias = 300.0f;

	/** The time from leaving the hand to the blast. Holding the button does not cook it. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Throw")
	float FuseTime = 2.5f;

	/** The time from the button press until the grenade appears. Match the frame where the animation lets go, and stay at 0.3 s or more. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Throw")
	float ThrowReleaseTime = 0.4f;

	/** What a dummy takes anywhere within the inner radius. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Blast")
	float BaseDamage = 120.0f;

	/** Damage is full out to here, then fades in a straight line. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Blast")
	float DamageInnerRadius = 150.0f;

	/** Where the damage has faded to nothing. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Blast")
	float DamageOuterRadius = 500.0f;

	/** Whether the blast hurts its own thrower. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Blast")
	bool bDamageSelf = true;

	/** A sticky grenade clings to the first surface or dummy that it touches. The game has no such property yet. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	bool bStickOnHit = false;

	/** When off, the first contact stops it dead. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	bool bShouldBounce = true;

	/** The share of its speed into a surface that comes back out. 0 is a beanbag; 1 loses nothing. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	float Bounciness = 0.6f;

	/** The share of its speed along a surface that each bounce takes. It also brakes a slide. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	float Friction = 0.2f;

	/** After this many bounces, the next contact stops it. Each tick of a slide counts as one. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	int32 MaxBounces = 0;

	/** Only this many bounces make a sound, which keeps the last rattle quiet. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	int32 MaxBounceSounds = 4;

	/** A contact that leaves it slower than this stops it for good. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	float BounceVelocityStopSimulatingThreshold = 5.0f;

	/** When on, a glancing bounce loses less speed than a steep one, so it skips further. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	bool bBounceAngleAffectsFriction = false;

	/** The least share of Friction that a glancing bounce or a sliding tick applies. Raise it to end slides sooner. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	float MinFrictionFraction = 0.0f;

	/** Multiplies the world's 980 cm/s2. Raise it together with the speed to make a floaty arc snappy. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Flight")
	float ProjectileGravityScale = 1.0f;

	/** Caps the speed from the first step on, falling included. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Flight")
	float MaxSpeed = 0.0f;

	/** The sphere that meets the level. A larger one catches on window frames and door posts. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Flight")
	float CollisionRadius = 5.0f;

	/** The most that one player can carry. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Inventory")
	int32 MaxCount = 4;

	/** How many a player has at each spawn. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Inventory")
	int32 StartingCount = 2;

	/** The Blueprint that a throw spawns. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Game assets")
	TSoftClassPtr<UObject> ProjectileClass;

	/** The gameplay effect that carries the damage to each dummy. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Game assets")
	TSoftClassPtr<UObject> DamageEffect;

	/** The pickup that a dying player leaves, holding all of their grenades. With None they leave nothing. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Game assets")
	TSoftClassPtr<UObject> DroppedPickupClass;

	/** Heard at each bounce, up to Max Bounce Sounds. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Game assets")
	TSoftObjectPtr<UObject> BounceSound;

	/** The animation that the thrower sees. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Game assets")
	TSoftObjectPtr<UObject> ThrowMontageFP;

	/** The animation that everyone else sees. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Game assets")
	TSoftObjectPtr<UObject> ThrowMontageTP;

	/** The gameplay cue that shows and sounds the blast on every machine. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Game assets")
	FGameplayTag ExplosionCueTag;

	/** Needed only where the cue does not shake the camera itself. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Game assets")
	TSoftClassPtr<UObject> ExplosionCameraShake;

	/** The texture beside the count on the HUD. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Game assets")
	TSoftObjectPtr<UObject> GrenadeIcon;
};
