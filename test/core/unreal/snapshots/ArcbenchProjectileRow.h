// The row struct of Arcbench's projectile table. An export writes it again, so edits here are lost.
#pragma once

#include "CoreMinimal.h"
#include "Engine/DataTable.h"
#include "ArcbenchProjectileRow.generated.h"

UENUM(BlueprintType)
enum class EArcbenchProjectileDedupPolicy : uint8
{
	OncePerWindow,
	None,
};

USTRUCT(BlueprintType)
struct FArcbenchProjectileRow : public FTableRowBase
{
	GENERATED_BODY()

	/** Every shot of a volley leaves at this speed. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Flight")
	float Speed = 2000.0f;

	/** Multiplies the world's 980 cm/s2. With 0 the shot flies straight. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Flight")
	float ProjectileGravityScale = 0.0f;

	/** Caps the speed from the first step on, falling included. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Flight")
	float MaxSpeed = 0.0f;

	/** The size of the shot against walls and other shots. Against dummies, Sweep Radius is used. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Flight")
	float CollisionRadius = 10.0f;

	/** Pulls it toward the dummy that the scenario homes on. It also adds speed, so set Max Speed; too little makes it orbit. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Flight")
	float HomingAccelerationMagnitude = 0.0f;

	/** The size of the shot against dummies. Make it about as large as the shot looks. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Hits")
	float SweepRadius = 10.0f;

	/** How many dummies it passes through. With 0 it stops at the first, and with 1 at the second. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Hits")
	int32 MaxPierces = -1;

	/** Once Per Window hits each dummy once. With None, a shot hits again on every tick that it is still inside. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Hits")
	EArcbenchProjectileDedupPolicy DedupPolicy = EArcbenchProjectileDedupPolicy::OncePerWindow;

	/** A shot that has hit nothing disappears after this long. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "End")
	float MaxLifetime = 3.0f;

	/** Replaces Max Lifetime for this launch, whether it is shorter or longer. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "End")
	float LifetimeOverride = 0.0f;

	/** Ends the shot this far from where it started, in a straight line, however long its path was. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "End")
	float MaxRange = 0.0f;

	/** Ends the shot at a wall, or when its bouncing stops. When off, a shot that does not bounce goes through walls. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "End")
	bool bStopOnWorldBlock = true;

	/** When on, it rebounds from the level instead of ending there. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	bool bShouldBounce = false;

	/** The share of its speed into a surface that comes back out. 0 is a beanbag; 1 loses nothing. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	float Bounciness = 0.6f;

	/** The share of its speed along a surface that each bounce takes. It also brakes a slide. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	float Friction = 0.2f;

	/** A contact that leaves it slower than this stops it for good. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	float BounceVelocityStopSimulatingThreshold = 5.0f;

	/** When on, a glancing bounce loses less speed than a steep one, so it skips further. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	bool bBounceAngleAffectsFriction = false;

	/** The least share of Friction that a glancing bounce or a sliding tick applies. Raise it to end slides sooner. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Bounce")
	float MinFrictionFraction = 0.0f;
};
